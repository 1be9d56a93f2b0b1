"""The functions of the Lua modules `sprig` and `runes`, which behave as their Go originals."""
