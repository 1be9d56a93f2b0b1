apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fleettui-reader
  labels:
    app.kubernetes.io/name: fleettui
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  - events
  - nodes
  - persistentvolumeclaims
  - persistentvolumes
  - pods
  - services
  verbs:
  - list
  - watch
- apiGroups:
  - apiextensions.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - list
  - watch
- apiGroups:
  - apiregistration.k8s.io
  resources:
  - apiservices
  verbs:
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - daemonsets
  - deployments
  - replicasets
  - statefulsets
  verbs:
  - list
  - watch
- apiGroups:
  - autoscaling
  resources:
  - horizontalpodautoscalers
  verbs:
  - list
  - watch
- apiGroups:
  - batch
  resources:
  - cronjobs
  - jobs
  verbs:
  - list
  - watch
- apiGroups:
  - discovery.k8s.io
  resources:
  - endpointslices
  verbs:
  - list
  - watch
- apiGroups:
  - networking.k8s.io
  resources:
  - ingresses
  verbs:
  - list
  - watch
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - list
  - watch
- apiGroups:
  - acid.zalan.do
  - acme.cert-manager.io
  - addons.cluster.x-k8s.io
  - apps.cozystack.io
  - apps.kruise.io
  - argoproj.io
  - bitnami.com
  - cdi.kubevirt.io
  - ceph.rook.io
  - cert-manager.io
  - clickhouse.altinity.com
  - cluster.x-k8s.io
  - config.projectsveltos.io
  - controlplane.cluster.x-k8s.io
  - core.humio.com
  - eventing.knative.dev
  - external-secrets.io
  - flagger.app
  - fleettui.io
  - flows.knative.dev
  - gateway.networking.k8s.io
  - gateway.networking.x-k8s.io
  - gateway.solo.io
  - gloo.solo.io
  - grafana.integreatly.org
  - k8s.keycloak.org
  - k8s.mariadb.com
  - kafka.strimzi.io
  - karpenter.sh
  - keda.sh
  - kubevirt.io
  - kyverno.io
  - lib.projectsveltos.io
  - messaging.knative.dev
  - minio.min.io
  - monitoring.coreos.com
  - nmstate.io
  - notification.toolkit.fluxcd.io
  - onepassword.com
  - operators.coreos.com
  - policies.kyverno.io
  - policy.open-cluster-management.io
  - postgresql.cnpg.io
  - projectcontour.io
  - promoter.argoproj.io
  - rabbitmq.com
  - remediation.medik8s.io
  - serving.knative.dev
  - snapshot.storage.k8s.io
  - source.toolkit.fluxcd.io
  - sources.knative.dev
  - sparkoperator.k8s.io
  - velero.io
  resources:
  - '*'
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - get
  resourceNames:
  - kube-system
