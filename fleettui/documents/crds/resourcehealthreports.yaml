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
              notChecked:
                description: Evidence that could not be read.
                type: array
                items:
                  type: object
                  properties:
                    check: {description: What was not checked., type: string}
                    why: {description: Why it was not., type: string}
              omittedProblems:
                description: Problems that there was no room for.
                type: integer
                minimum: 0
              problems:
                description: One entry for each cause, worst first.
                type: array
                items:
                  type: object
                  required: [id, status, impact, reason, summary]
                  properties:
                    id: {description: The same while the cause is., type: string}
                    status: {description: The culprit's status., type: string}
                    impact: {description: "Down, Unknown, Impaired or AtRisk.", type: string}
                    reason: {description: The cause as a CamelCase code., type: string}
                    summary: {description: The cause in a sentence., type: string}
                    title: {description: The culprit's name on the screen., type: string}
                    culprit:
                      description: The thing to fix.
                      type: object
                      properties:
                        cluster: {description: The cluster's name., type: string}
                        group: {description: Empty for the core group., type: string}
                        kind: {description: Spelled as in a manifest., type: string}
                        namespace: {description: Empty for a cluster-scoped object., type: string}
                        name: {description: The object's name., type: string}
                    subject:
                      description: What the problem is about in any cluster.
                      type: object
                      properties:
                        cluster: {description: The cluster's name., type: string}
                        group: {description: Empty for the core group., type: string}
                        kind: {description: Spelled as in a manifest., type: string}
                        namespace: {description: Empty for a cluster-scoped object., type: string}
                        name: {description: The object's name., type: string}
                    focus:
                      description: The object whose drill-down shows the evidence.
                      type: object
                      properties:
                        cluster: {description: The cluster's name., type: string}
                        group: {description: Empty for the core group., type: string}
                        kind: {description: Spelled as in a manifest., type: string}
                        namespace: {description: Empty for a cluster-scoped object., type: string}
                        name: {description: The object's name., type: string}
                    affected:
                      description: The top-level objects that suffer from it, worst first.
                      type: array
                      items:
                        description: One such object.
                        type: object
                        properties:
                          cluster: {description: The cluster's name., type: string}
                          group: {description: Empty for the core group., type: string}
                          kind: {description: Spelled as in a manifest., type: string}
                          namespace: {description: Empty for a cluster-scoped object., type: string}
                          name: {description: The object's name., type: string}
                          ready: {description: Its pods that are ready., type: integer}
                          desired: {description: The pods that it should have., type: integer}
                          down: {description: It should serve and does not., type: boolean}
                    omittedAffected:
                      description: Affected objects that there was no room for.
                      type: integer
                    ready: {description: The culprit's pods that are ready., type: integer}
                    desired: {description: The pods that the culprit should have., type: integer}
                    clusters:
                      description: Where the problem is felt.
                      type: array
                      items: {type: string}
                    since: {description: When it began., type: string, format: date-time}
                    firstSeen:
                      description: When it was first seen, if its start is not known.
                      type: string
                      format: date-time
                    evidence:
                      description: What shows the cause.
                      type: array
                      items:
                        type: object
                        properties:
                          source: {description: Where it was seen., type: string}
                          text: {description: What was seen., type: string}
                    next: {description: What to do about it., type: string}
                    stale: {description: It can no longer be seen., type: boolean}
                    managed: {description: It touches what a profile deployed., type: boolean}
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
