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
                    pattern: ^[^/]*$
                  version:
                    description: The API version in which the rule sees objects, such as v1.
                    type: string
                    pattern: ^[^/]*$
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
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: resourcehealthreports.fleettui.io
spec:
  group: fleettui.io
  scope: Namespaced
  names:
    kind: ResourceHealthReport
    listKind: ResourceHealthReportList
    plural: resourcehealthreports
    singular: resourcehealthreport
    shortNames: [rhr]
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - {name: Cluster, type: string, jsonPath: .spec.clusterName}
    - {name: Type, type: string, jsonPath: .spec.clusterType, priority: 1}
    - {name: Connection, type: string, jsonPath: .status.connection.state}
    - {name: Total, type: integer, jsonPath: .status.summary.totalResources}
    - {name: Healthy, type: integer, jsonPath: .status.summary.healthyResources}
    - {name: Degraded, type: integer, jsonPath: .status.summary.degradedResources}
    - {name: Missing, type: integer, jsonPath: .status.summary.missingResources}
    - {name: Unknown, type: integer, jsonPath: .status.summary.unknownResources}
    - {name: Progressing, type: integer, jsonPath: .status.summary.progressingResources, priority: 1}
    - {name: Suspended, type: integer, jsonPath: .status.summary.suspendedResources, priority: 1}
    - {name: Evaluated, type: date, jsonPath: .status.lastEvaluationTime}
    schema:
      openAPIV3Schema:
        description: The health of one cluster's objects, as fleettui last judged it.
        type: object
        required: [spec]
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object}
          spec:
            description: The cluster that the report is about.
            type: object
            required: [clusterName, clusterType]
            properties:
              clusterNamespace:
                description: The namespace of the cluster's object in the management cluster.
                type: string
              clusterName:
                description: The name of the cluster's object, or of its kubeconfig context.
                type: string
                minLength: 1
              clusterType:
                description: What manages the cluster. Kubeconfig stands for a plain context.
                type: string
                enum: [Sveltos, Capi, Kubeconfig]
              displayName:
                description: The cluster's name on screen and in metrics.
                type: string
          status:
            description: The verdicts, and how far they can be trusted.
            type: object
            properties:
              connection:
                description: Whether the cluster could be read.
                type: object
                required: [state]
                properties:
                  state:
                    description: Partial means that some kinds are forbidden or failing.
                    type: string
                    enum: [Connecting, Live, Partial, Stale, Unreachable]
                  message:
                    description: Why the state is not Live.
                    type: string
                  since:
                    description: Since when the state is not Live.
                    type: string
                    format: date-time
              scope:
                description: The options that narrow what is watched. Absent for everything.
                type: string
              lastEvaluationTime:
                description: When the report was made.
                type: string
                format: date-time
              heartbeatSeconds:
                description: How often the report is written again while nothing changes.
                type: integer
                minimum: 0
              unreadable:
                description: Kinds that could not be read, whose objects the report lacks.
                type: array
                items:
                  type: object
                  required: [kind]
                  properties:
                    group: {description: Empty for the core group., type: string}
                    kind: {description: Spelled as in a manifest., type: string}
                    reason: {description: Why the kind could not be read., type: string}
              summary:
                description: Counts by status. Absent for a cluster that has never been listed.
                type: object
                properties:
                  totalResources:
                    description: Objects that have a verdict.
                    type: integer
                    minimum: 0
                  healthyResources:
                    description: Objects that pass every rule.
                    type: integer
                    minimum: 0
                  degradedResources:
                    description: Objects that fail a rule.
                    type: integer
                    minimum: 0
                  unknownResources:
                    description: Objects whose rule failed to run, or whose data is stale.
                    type: integer
                    minimum: 0
                  progressingResources:
                    description: Objects that are still changing.
                    type: integer
                    minimum: 0
                  suspendedResources:
                    description: Objects that are paused on purpose.
                    type: integer
                    minimum: 0
                  missingResources:
                    description: Objects that should exist and do not.
                    type: integer
                    minimum: 0
              omittedResources:
                description: Objects counted in the summary but left out of resourceStatuses.
                type: integer
                minimum: 0
              resourceStatuses:
                description: One verdict for each object.
                type: array
                items:
                  type: object
                  required: [resource, healthy, status]
                  properties:
                    resource:
                      description: The object.
                      type: object
                      required: [kind, name]
                      properties:
                        group: {description: Empty for the core group., type: string}
                        version: {description: The API version that was read., type: string}
                        kind: {description: Spelled as in a manifest., type: string}
                        namespace: {description: Empty for a cluster-scoped object., type: string}
                        name: {description: The object's name., type: string}
                    globalHealthValidationName:
                      description: The rule that decided, which may be a built-in one.
                      type: string
                    healthy:
                      description: True only when the status is Healthy.
                      type: boolean
                    status:
                      description: The worst result of the rules that apply.
                      type: string
                      enum: [Degraded, Missing, Unknown, Progressing, Suspended, Healthy]
                    message:
                      description: What the deciding rule said.
                      type: string
                    lastEvaluationTime:
                      description: When the object was last judged.
                      type: string
                      format: date-time
                    since:
                      description: When the object took this status.
                      type: string
                      format: date-time
                    firstSeen:
                      description: When this status was first seen, if its start is not known.
                      type: string
                      format: date-time
                    owner:
                      description: The object that controls this one.
                      type: object
                      properties:
                        group: {description: Empty for the core group., type: string}
                        kind: {description: Spelled as in a manifest., type: string}
                        name: {description: The owner's name., type: string}
                    strandedOn:
                      description: The node whose failure explains the state of this pod.
                      type: string
                    nodeReady:
                      description: The status of this node's Ready condition, if it is not True.
                      type: string
                    openEnded:
                      description: The object may rightly be Progressing for hours.
                      type: boolean
                    stuck:
                      description: The object has been Progressing for too long.
                      type: boolean
                    inferred:
                      description: The verdict is the generic rule's, as the kind has no rule.
                      type: boolean
                    deployedBy:
                      description: The profile that deployed the object, if one did.
                      type: string
