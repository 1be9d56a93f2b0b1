apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
  generation: 2
spec:
  paused: true
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: CrashLooping
    message: every member crashes
    observedGeneration: 1
