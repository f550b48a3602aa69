"""Starts the Table Companion console. It goes at the top of the Pico's storage, where MicroPython runs it."""

from firmware.board import Board

Board().start()
