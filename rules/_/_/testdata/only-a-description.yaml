apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  description: Warns when an export failed
