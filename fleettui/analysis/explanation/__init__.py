"""The drill-down as data, for the screen and for `fleettui why` alike."""
