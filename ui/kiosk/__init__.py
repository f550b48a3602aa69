"""The touchscreen. Every frame, the top screen draws itself and lists what can be pressed."""
