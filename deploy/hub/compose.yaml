# A hub that gets its own certificate. docs/deployment.md has the steps.
name: myriad-hub

services:
  hub:
    image: ${HUB_IMAGE:-localhost/myriad-hub}
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Lets its user take the container's own ports 80 and 443 with no capability.
    sysctls: { net.ipv4.ip_unprivileged_port_start: 80 }
    ulimits: { nofile: 65536 }
    # The hub waits up to 30 s for its matches to save.
    stop_grace_period: 40s
    environment:
      MYRIAD_HUB_DOMAIN: ${MYRIAD_HUB_DOMAIN:?set it to the name that leads to this computer}
      MYRIAD_HUB_LISTEN: "443"
      MYRIAD_HUB_METRICS: 0.0.0.0:9480
      MYRIAD_LOG_FORMAT: json
    ports:
      # IPv4 only: Docker would proxy IPv6, and all those visitors would count as one address.
      - "0.0.0.0:80:80/tcp"
      - "0.0.0.0:443:443/tcp"
      # The relay's port must have the same number on both sides.
      - "0.0.0.0:443:443/udp"
      # Docker's published ports bypass the host's firewall, so this one stays on loopback.
      - "127.0.0.1:9480:9480/tcp"
    volumes: ["hub:/var/lib/myriad-hub"]
    logging:
      driver: json-file
      options: { max-size: 10m }

volumes:
  hub:
