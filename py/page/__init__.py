"""The page, on MicroPython: state → render. Only `browser` touches the DOM."""
