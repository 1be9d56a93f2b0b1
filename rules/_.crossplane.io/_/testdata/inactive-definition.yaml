apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
metadata:
  name: example
spec:
  state: Inactive
  names:
    kind: Queue
status:
  conditions:
  - type: Established
    status: 'False'
    reason: InactiveManagedResource
