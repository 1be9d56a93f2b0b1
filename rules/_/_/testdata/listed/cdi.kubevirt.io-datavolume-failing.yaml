apiVersion: cdi.kubevirt.io/v1beta1
kind: DataVolume
metadata:
  name: example
status:
  phase: Failed
