apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: globalhealthvalidations.fleettui.io
spec:
  group: fleettui.io
  scope: Cluster
  names:
    kind: GlobalHealthValidation
    listKind: GlobalHealthValidationList
    plural: globalhealthvalidations
    singular: globalhealthvalidation
    shortNames: [ghv]
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Group, type: string, jsonPath: .spec.resourceSelector.group}
    - {name: Kind, type: string, jsonPath: .spec.resourceSelector.kind}
    - {name: Namespace, type: string, jsonPath: .spec.namespace}
    - {name: Interval, type: string, jsonPath: .spec.evaluationInterval}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        description: A health rule for every object of one kind, in the clusters that it selects.
        type: object
        required: [spec]
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object}
          spec:
            description: What to check, and how. The script and the CEL rules must both pass.
            type: object
            required: [resourceSelector]
            properties:
              resourceSelector:
                description: The kind of object to check.
                type: object
                required: [kind]
                properties:
                  group:
                    description: The API group, such as apps. Empty or absent for the core group.
                    type: string
                    pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)?$
                  version:
                    description: The API version in which the rule sees objects, such as v1.
                    type: string
                    pattern: ^([a-z]([-a-z0-9]*[a-z0-9])?)?$
                  kind:
                    description: Spelled as in a manifest, such as Deployment.
                    type: string
                    pattern: ^[A-Z][-A-Za-z0-9]*$
              clusterSelector:
                description: Selects clusters by their labels. Empty or absent for every cluster.
                type: object
                x-kubernetes-map-type: atomic
                properties:
                  matchLabels:
                    description: Labels that a cluster must have, with these values.
                    type: object
                    additionalProperties:
                      type: string
                      pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                  matchExpressions:
                    description: Requirements that a cluster's labels must all meet.
                    type: array
                    items:
                      type: object
                      required: [key, operator]
                      x-kubernetes-validations:
                      - rule: >-
                          (self.operator in ['In', 'NotIn'])
                          == (has(self.values) && size(self.values) > 0)
                        message: In and NotIn need values, and the other operators take none
                      properties:
                        key:
                          description: The label's key.
                          type: string
                          pattern: ^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                        operator:
                          description: How the label relates to the values.
                          type: string
                          enum: [In, NotIn, Exists, DoesNotExist]
                        values:
                          description: The values for In and NotIn.
                          type: array
                          items:
                            type: string
                            pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
              namespace:
                description: Checks only this namespace. Empty or absent for every namespace.
                type: string
                pattern: ^([a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)?$
              evaluationInterval:
                description: >-
                  How often the rule runs again on an object that has not changed, such as 90s or
                  1h30m. At least 1s.
                type: string
                default: 60s
                pattern: ^\+?(([0-9]+\.?[0-9]*|\.[0-9]+)(ns|us|\x{b5}s|\x{3bc}s|ms|s|m|h))+$
                x-kubernetes-validations:
                - rule: duration(self) >= duration('1s')
                  message: must be at least 1s
              script:
                description: >-
                  Lua that reads the object from `obj` and returns a table of `healthy`, `message`
                  and optionally `status`, from a function `evaluate` or from the chunk itself.
                type: string
              evaluateCEL:
                description: CEL rules that read the object from `resource`. One true rule passes.
                type: array
                items:
                  type: object
                  required: [name, rule]
                  properties:
                    name:
                      description: Names the rule in messages.
                      type: string
                      minLength: 1
                    rule:
                      description: A boolean expression. One that meets a missing field is false.
                      type: string
                      minLength: 1
          status:
            description: Accepted and ignored. Results are in ResourceHealthReports.
            type: object
            x-kubernetes-preserve-unknown-fields: true
