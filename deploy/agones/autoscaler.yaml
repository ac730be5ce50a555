# Keeps two servers ready, on top of those that have a match.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: myriad
spec:
  fleetName: myriad
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 50
