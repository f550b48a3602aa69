// What the phone remembers. A browser that is set to keep nothing throws instead, and then it lasts until a reload.

function storage() {
  try {
    return localStorage;
  } catch {
    return {};
  }
}

export const kept = storage();
