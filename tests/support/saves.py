"""Damages and forges save files."""

import json
import sqlite3
import zlib
from contextlib import closing


def flip_bit(path, offset, bit_index=0):
    data = bytearray(path.read_bytes())
    data[offset] ^= 1 << bit_index
    path.write_bytes(data)


def corrupt_row(path, entry_index):
    """Flip a bit in the JSON of the move at `entry_index`."""
    flip_bit(path, path.read_bytes().index(b'{"head":%d,' % entry_index) + 3)


def forge_rows(path, edit_record):
    """Call `edit_record(index, record)` on the JSON of each row, and store the result with a valid checksum."""
    with closing(sqlite3.connect(path)) as database, database:
        for index, body in database.execute("SELECT place, body FROM journal").fetchall():
            edit_record(index, record := json.loads(body))
            body = json.dumps(record).encode()
            database.execute("UPDATE journal SET body=?, checksum=? WHERE place=?", [body, zlib.crc32(body), index])
