"""The plain HTTP side: the page's files, and who may ask for them."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib.resources import files
from pathlib import Path

from aiohttp import web

from ui.icons import font_file
from ui.phones.limits import Allowance

MOST_CONNECTIONS, MOST_FROM_ONE_ADDRESS = 400, 128
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
TITLE_FONT = Path("/usr/share/fonts/truetype/vollkorn/Vollkorn-Bold.ttf")
KEEP_AWAKE_VIDEO = Path(__file__).parent / "media" / "keep-awake.mp4"
VENDOR_DIRECTORY = Path(__file__).parent / "vendor"
"""The build hook writes the page's libraries here."""
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
    "font-src 'self'; img-src 'self' data:; media-src 'self'; connect-src 'self' ws://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}

type Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def site(link: Handler, cover: bytes, allowance: Allowance) -> web.Application:
    """Every path is listed here, so no request can name a file of its own choosing."""

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        address = request.transport.get_extra_info("sockname") if request.transport else ("", 0)
        # A page from elsewhere names itself in Origin, or in Host if it has pointed its own name at the kiosk.
        host = "{}:{}".format(*address).removesuffix(":80")
        origin = request.headers.get("Origin", None if request.path == "/link" else f"http://{host}")
        if not allowance.spend(request.remote):
            return _turn_away(429, "Too many requests.")
        if request.headers.get("Host") != host or origin != f"http://{host}":
            return _turn_away(403, "Use the address that the kiosk shows.")
        if request.body_exists:
            return _turn_away(413, "A request has no body here.")
        response = await handler(request)
        if not response.prepared:
            response.headers.update({name: value.format(host=host) for name, value in HEADERS.items()})
        return response

    application = web.Application(middlewares=[guard])
    route = application.router.add_get
    route("/link", link)
    route("/cover.jpg", _bytes(cover, "image/jpeg"))
    route("/title.ttf", _file(TITLE_FONT))
    route("/icons.ttf", _file(font_file()))
    # Safari plays a video only if the server answers range requests, as a FileResponse does.
    route("/keep-awake.mp4", _file(KEEP_AWAKE_VIDEO))
    # A FileResponse sends the precompressed .gz sibling, and answers a conditional request with 304.
    for name in ("libsodium.js", "libsodium-wrappers.js"):
        route(f"/{name}", _file(VENDOR_DIRECTORY / name, {"Content-Type": TYPES[".js"]}))
    for file in (files("ui.phones") / "static").iterdir():
        route(f"/{file.name}".removesuffix("index.html"), _bytes(file.read_bytes(), TYPES[Path(file.name).suffix]))
    return application


class Door(asyncio.Protocol):
    """Lets a new connection in, unless there are too many; the kiosk needs files of its own to save the game."""

    def __init__(self, server: web.Server, allowance: Allowance) -> None:
        self.server, self.allowance = server, allowance

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        sender, inside = _sender(transport), [_sender(each.transport) for each in self.server.connections]
        crowded = len(inside) >= MOST_CONNECTIONS or inside.count(sender) >= MOST_FROM_ONE_ADDRESS
        if crowded or not self.allowance.spend(sender):
            transport.close()
            return
        transport.set_protocol(handler := self.server())
        handler.connection_made(transport)


def _sender(transport: asyncio.BaseTransport | None) -> str:
    address = transport.get_extra_info("peername") if transport else None
    return address[0] if address else ""


def _turn_away(status: int, text: str) -> web.Response:
    response = web.Response(status=status, text=text)
    response.force_close()
    return response


def _bytes(body: bytes, kind: str) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        return web.Response(body=body, content_type=kind)

    return handle


def _file(path: Path, headers: dict[str, str] | None = None) -> Handler:
    async def handle(request: web.Request) -> web.FileResponse:
        return web.FileResponse(path, headers=headers)

    return handle
