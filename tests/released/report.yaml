apiVersion: fleettui.io/v1alpha1
kind: ResourceHealthReport
metadata:
  annotations:
    fleettui.io/cluster: prod
    fleettui.io/management: "true"
  creationTimestamp: "2026-12-29T05:06:55Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: fleettui
  name: kubeconfig--prod
  namespace: default
  resourceVersion: "229"
  uid: 9e9d9fc2-7906-4be2-895f-2b0bc0cf99a7
spec:
  clusterName: prod
  clusterNamespace: ""
  clusterType: Kubeconfig
status:
  connection:
    message: ""
    state: Live
  heartbeatSeconds: 60
  lastEvaluationTime: "2026-12-29T05:06:55Z"
  resourceStatuses:
  - globalHealthValidationName: builtin/Node
    healthy: false
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: 'kubelet silent: NodeStatusUnknown'
    nodeReady: Unknown
    resource:
      group: ""
      kind: Node
      name: worker
      namespace: ""
      version: v1
    since: "2026-12-29T04:06:54Z"
    status: Degraded
  - globalHealthValidationName: builtin/diagnosis
    healthy: false
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: 'Running is doubtful: node worker is silent'
    resource:
      group: ""
      kind: Pod
      name: a
      namespace: shop
      version: v1
    since: "2026-12-29T05:01:54Z"
    status: Degraded
    strandedOn: worker
  - firstSeen: "2026-12-29T05:06:54Z"
    globalHealthValidationName: builtin/apps/Deployment
    healthy: false
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: 0 of 2 pods available
    resource:
      group: apps
      kind: Deployment
      name: api
      namespace: shop
      version: v1
    status: Degraded
  - globalHealthValidationName: builtin/diagnosis
    healthy: false
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: container app crash-loops, exit 2
    owner:
      group: apps
      kind: Deployment
      name: api
    resource:
      group: apps
      kind: ReplicaSet
      name: api-7d9
      namespace: shop
      version: v1
    since: "2026-12-29T05:01:54Z"
    status: Degraded
  - globalHealthValidationName: builtin/Pod
    healthy: false
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: container app crash-loops, exit 2
    owner:
      group: apps
      kind: ReplicaSet
      name: api-7d9
    resource:
      group: ""
      kind: Pod
      name: api-7d9-0
      namespace: shop
      version: v1
    since: "2026-12-29T05:01:54Z"
    status: Degraded
  - globalHealthValidationName: builtin/Pod
    healthy: false
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: container app crash-loops, exit 2
    owner:
      group: apps
      kind: ReplicaSet
      name: api-7d9
    resource:
      group: ""
      kind: Pod
      name: api-7d9-1
      namespace: shop
      version: v1
    since: "2026-12-29T05:01:54Z"
    status: Degraded
  - globalHealthValidationName: builtin/diagnosis
    healthy: false
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: 'Running is doubtful: node worker is silent'
    resource:
      group: ""
      kind: Pod
      name: b
      namespace: shop
      version: v1
    since: "2026-12-29T05:01:54Z"
    status: Degraded
    strandedOn: worker
  - globalHealthValidationName: builtin/apiextensions.k8s.io/CustomResourceDefinition
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:55Z"
    message: established
    resource:
      group: apiextensions.k8s.io
      kind: CustomResourceDefinition
      name: globalhealthvalidations.fleettui.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:53Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiextensions.k8s.io/CustomResourceDefinition
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:55Z"
    message: established
    resource:
      group: apiextensions.k8s.io
      kind: CustomResourceDefinition
      name: resourcehealthreports.fleettui.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:53Z"
    status: Healthy
  - globalHealthValidationName: builtin/Node
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: ready
    resource:
      group: ""
      kind: Node
      name: spare-0
      namespace: ""
      version: v1
    since: "2026-12-29T04:06:54Z"
    status: Healthy
  - globalHealthValidationName: builtin/Node
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: ready
    resource:
      group: ""
      kind: Node
      name: spare-1
      namespace: ""
      version: v1
    since: "2026-12-29T04:06:54Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.admissionregistration.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.apiextensions.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.apps
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.authentication.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.authorization.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.autoscaling
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.batch
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.certificates.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.coordination.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.discovery.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.events.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.flowcontrol.apiserver.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.networking.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.node.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.policy
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.rbac.authorization.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.resource.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.scheduling.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1.storage.k8s.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v1alpha1.fleettui.io
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:53Z"
    status: Healthy
  - globalHealthValidationName: builtin/apiregistration.k8s.io/APIService
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: available
    resource:
      group: apiregistration.k8s.io
      kind: APIService
      name: v2.autoscaling
      namespace: ""
      version: v1
    since: "2026-12-29T05:06:52Z"
    status: Healthy
  - globalHealthValidationName: builtin/Service
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: ""
    resource:
      group: ""
      kind: Service
      name: kubernetes
      namespace: default
      version: v1
    status: Healthy
  - globalHealthValidationName: builtin/apps/Deployment
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: 1 of 1 pod available
    resource:
      group: apps
      kind: Deployment
      name: web
      namespace: shop
      version: v1
    status: Healthy
  - globalHealthValidationName: builtin/apps/ReplicaSet
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: 1 of 1 pod available
    owner:
      group: apps
      kind: Deployment
      name: web
    resource:
      group: apps
      kind: ReplicaSet
      name: web-7d9
      namespace: shop
      version: v1
    status: Healthy
  - globalHealthValidationName: builtin/Pod
    healthy: true
    lastEvaluationTime: "2026-12-29T05:06:54Z"
    message: ""
    owner:
      group: apps
      kind: ReplicaSet
      name: web-7d9
    resource:
      group: ""
      kind: Pod
      name: web-7d9-0
      namespace: shop
      version: v1
    status: Healthy
  summary:
    degradedResources: 7
    healthyResources: 30
    missingResources: 0
    progressingResources: 0
    suspendedResources: 0
    totalResources: 37
    unknownResources: 0
