"""Support for other projects, one folder each. Only the command line names them."""
