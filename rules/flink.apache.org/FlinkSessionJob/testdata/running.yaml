apiVersion: flink.apache.org/v1beta1
kind: FlinkSessionJob
metadata:
  name: example
status:
  jobStatus:
    state: RUNNING
