"""Measures how well the camera reads the real PDFs, cut up and laid out. It needs the development packages."""
