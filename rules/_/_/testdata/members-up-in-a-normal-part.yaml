apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  storage:
    phase: Normal
    stores:
      first:
        state: Up
      second:
        state: Tombstone
