apiVersion: v1
kind: Namespace
metadata:
  name: $namespace
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: fleettui
  namespace: $namespace
  labels: {app.kubernetes.io/name: fleettui}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: $role
  labels: {app.kubernetes.io/name: fleettui}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: $role}
subjects:
- {kind: ServiceAccount, name: fleettui, namespace: $namespace}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fleettui-publisher
  labels: {app.kubernetes.io/name: fleettui}
rules:
- apiGroups: [fleettui.io]
  resources: [resourcehealthreports]
  verbs: [list, create, patch, delete]
- apiGroups: [fleettui.io]
  resources: [resourcehealthreports/status]
  verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: fleettui-publisher
  labels: {app.kubernetes.io/name: fleettui}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fleettui-publisher}
subjects:
- {kind: ServiceAccount, name: fleettui, namespace: $namespace}
---
apiVersion: v1
kind: Service
metadata:
  name: fleettui
  namespace: $namespace
  labels: {app.kubernetes.io/name: fleettui}
spec:
  clusterIP: None
  # A replica that is not ready has the most to tell.
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: fleettui}
  ports:
  - {name: metrics, port: 9797, targetPort: metrics}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: fleettui
  namespace: $namespace
  labels: {app.kubernetes.io/name: fleettui}
spec:
  # Change this together with --shard.
  replicas: $shards
  serviceName: fleettui
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: fleettui}
  template:
    metadata:
      labels: {app.kubernetes.io/name: fleettui}
    spec:
      serviceAccountName: fleettui
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels: {app.kubernetes.io/name: fleettui}
      containers:
      - name: fleettui
        image: $image
        command: [fleettui]
        args: $arguments
        ports:
        - {name: metrics, containerPort: 9797}
        readinessProbe:
          httpGet: {path: /readyz, port: metrics}
          timeoutSeconds: 5
        livenessProbe:
          httpGet: {path: /healthz, port: metrics}
          timeoutSeconds: 10
          failureThreshold: 6
        resources:
          requests: {cpu: 100m, memory: 256Mi}
          limits: {memory: 1Gi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
