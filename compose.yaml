# Spadille behind Caddy, which gets and renews the certificate. See docs/hosting.md.
name: spadille

services:
  spadille:
    build: .
    init: true
    restart: unless-stopped
    environment:
      SPADILLE_PUBLIC_URL: https://${SPADILLE_DOMAIN:?write SPADILLE_DOMAIN=your.domain in the file .env}
      # No port is published, so only Caddy connects from these networks.
      SPADILLE_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: docker.io/library/caddy:2
    restart: unless-stopped
    depends_on:
      spadille:
        condition: service_healthy
    environment:
      SPADILLE_DOMAIN: ${SPADILLE_DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    # Without this, Docker relays every IPv6 visitor from one address, and they share one rate limit.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd5a:d111:e000:7013::/64 # Docker before 27 picks none by itself

volumes:
  data:
  certificates:
