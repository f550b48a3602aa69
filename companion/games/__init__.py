"""The games that the kiosk plays."""

from companion.games import rum, skies, station, tortuga

GAMES = {game.name: game for game in (skies.GAME, station.GAME, rum.GAME, tortuga.GAME)}
