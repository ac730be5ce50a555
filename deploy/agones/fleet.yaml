# Servers that each host one match. docs/deployment.md has the steps.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: myriad
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          protocol: UDP
          containerPort: 7447
      # The main loop is silent while it builds a large war.
      health:
        initialDelaySeconds: 15
        periodSeconds: 10
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 256
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9447"
        spec:
          # The server needs none of the variables that Kubernetes sets for Services.
          enableServiceLinks: false
          containers:
            - name: server
              image: registry.example.org/myriad-server:0.1.0
              args: [serve, --agones]
              env:
                - { name: MYRIAD_PRESET, value: skirmish }
                # The hub's public address, with which links begin. Delete it if you run no hub.
                - { name: MYRIAD_HUB, value: "https://play.example.org" }
                # Browsers get the page from the hub.
                - { name: MYRIAD_NO_WEB, value: "true" }
                - { name: MYRIAD_THREADS, value: "1" }
                - { name: MYRIAD_METRICS, value: "0.0.0.0:9447" }
                - { name: MYRIAD_LOG_FORMAT, value: json }
                # A replay would be lost with the pod.
                - { name: MYRIAD_REPLAY_QUOTA_MB, value: "0" }
              # No CPU limit: throttling would stall ticks.
              resources:
                requests: { cpu: 500m, memory: 256Mi }
                limits: { memory: 1Gi }
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: { drop: [ALL] }
                seccompProfile: { type: RuntimeDefault }
              volumeMounts:
                - { name: data, mountPath: /var/lib/myriad }
          volumes:
            - name: data
              emptyDir: {}
