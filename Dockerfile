# Any Debian or Ubuntu whose Python is 3.11 to 3.13.
ARG BASE=docker.io/library/debian:bookworm-slim

FROM ${BASE} AS python
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates python3-venv \
    && rm -rf /var/lib/apt/lists/*

FROM python AS build
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir "uv>=0.8,<1"
ENV UV_PROJECT_ENVIRONMENT=/opt/spadille UV_PYTHON=/usr/bin/python3 UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
# The dependencies come first, so that a change to the code does not fetch them again.
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --frozen --extra postgres --no-install-project
COPY . .
RUN /opt/uv/bin/uv sync --frozen --extra postgres --no-editable

FROM python
RUN groupadd --gid 7013 spadille && useradd --uid 7013 --gid 7013 --home-dir /data spadille \
    && install -d -o spadille -g spadille -m 700 /data
COPY --from=build /opt/spadille /opt/spadille
ENV PATH=/opt/spadille/bin:$PATH SPADILLE_HOME=/data NUMBA_CACHE_DIR=/data/compiled
ENV SPADILLE_HOST=0.0.0.0 SPADILLE_PORT=7013
USER 7013:7013
WORKDIR /data
VOLUME /data
EXPOSE 7013
HEALTHCHECK --interval=10s --timeout=8s --start-period=5m CMD ["python", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['SPADILLE_PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
# Compiled code suits one kind of processor, so the bots are compiled where they run. Only then does the server listen.
CMD ["sh", "-c", "python -c 'from spadille.bots.roster import warm_up; warm_up(\"expert\")' && exec spadille serve"]
