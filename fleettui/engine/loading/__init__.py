"""The loaders that turn files, ConfigMaps and custom resources into rules."""
