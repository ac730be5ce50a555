# Takes one ready server for a match. Use `kubectl create`, once for each match.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: myriad
