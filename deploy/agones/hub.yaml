# A hub that takes a server from the Fleet for each match that a visitor creates and does not list.
# docs/deployment.md has the steps.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: myriad-hub
spec:
  # Rooms live in one hub's memory, so there is never a second.
  replicas: 1
  serviceName: myriad-hub
  selector:
    matchLabels: { app: myriad-hub }
  template:
    metadata:
      labels: { app: myriad-hub }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9480"
    spec:
      automountServiceAccountToken: false
      # The Service's variables would begin with MYRIAD_HUB_, as the hub's settings do.
      enableServiceLinks: false
      # The hub waits up to 30 s for its matches to save.
      terminationGracePeriodSeconds: 40
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        # Lets its user take the pod's own ports 80 and 443 with no capability.
        sysctls:
          - { name: net.ipv4.ip_unprivileged_port_start, value: "80" }
      containers:
        - name: hub
          image: registry.example.org/myriad-hub:0.1.0
          env:
            - { name: MYRIAD_HUB_DOMAIN, value: play.example.org }
            - { name: MYRIAD_HUB_LISTEN, value: "443" }
            # The name or address that is in the allocator's certificate.
            - { name: MYRIAD_HUB_ALLOCATOR, value: "https://allocator.example.org" }
            - { name: MYRIAD_HUB_ALLOCATOR_TLS, value: /etc/myriad/allocator }
            - { name: MYRIAD_HUB_FLEET, value: myriad }
            - name: MYRIAD_HUB_NAMESPACE
              valueFrom: { fieldRef: { fieldPath: metadata.namespace } }
            # These fill first, and are the only created matches that can be listed.
            - { name: MYRIAD_HUB_MAX_MATCHES, value: "2" }
            # The Fleet's servers may all come from one NAT, so this is above the autoscaler's maximum.
            - { name: MYRIAD_HUB_MAX_ROOMS_PER_ADDRESS, value: "64" }
            - { name: MYRIAD_HUB_METRICS, value: "0.0.0.0:9480" }
            - { name: MYRIAD_LOG_FORMAT, value: json }
          ports:
            - { name: http, containerPort: 80, protocol: TCP }
            - { name: https, containerPort: 443, protocol: TCP }
            - { name: relay, containerPort: 443, protocol: UDP }
            - { name: metrics, containerPort: 9480, protocol: TCP }
          # Not by HTTPS: the authority must reach a ready pod before there is a certificate.
          readinessProbe:
            httpGet: { path: /healthz, port: metrics }
            periodSeconds: 2
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: metrics }
            initialDelaySeconds: 30
            timeoutSeconds: 5
          # No CPU limit: throttling would stall the relay.
          resources:
            requests: { cpu: "2", memory: 1Gi }
            limits: { memory: 4Gi }
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
          volumeMounts:
            - { name: data, mountPath: /var/lib/myriad-hub }
            - { name: allocator, mountPath: /etc/myriad/allocator, readOnly: true }
      volumes:
        # The client's tls.crt and tls.key, and the allocator's ca.crt.
        - name: allocator
          secret: { secretName: myriad-allocator }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 2Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: myriad-hub
spec:
  # It must pass TLS through, and carry TCP and UDP on one address.
  type: LoadBalancer
  # Keeps each visitor's address, by which the limits count.
  externalTrafficPolicy: Local
  selector: { app: myriad-hub }
  ports:
    - { name: http, port: 80, targetPort: 80, protocol: TCP }
    - { name: https, port: 443, targetPort: 443, protocol: TCP }
    # The relay's port must have the same number on both sides.
    - { name: relay, port: 443, targetPort: 443, protocol: UDP }
