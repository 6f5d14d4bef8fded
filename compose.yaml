# One process with SQLite. Fill in .env, then: docker compose up --detach --build
services:
  bot:
    build: .
    env_file: .env
    environment:
      # An address in .env is meant for the host; in here the published port needs every interface.
      LISTEN_ADDR: ":8080"
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    # The bot takes up to 25 s to finish its work in flight.
    stop_grace_period: 30s

volumes:
  data:
