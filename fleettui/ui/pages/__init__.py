"""The pages, each of which turns a part of the store into the body of the screen."""
