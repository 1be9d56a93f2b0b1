"""The Lua sandbox, with the libraries that scripts may use."""
