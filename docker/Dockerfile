# kgcomp with its managed Neo4j. Build from the repository root; docs/server.md shows how to run it.
FROM python:3.12-slim

COPY pyproject.toml README.md /source/
COPY kgcomp /source/kgcomp
COPY cypher /source/cypher
COPY loaders /source/loaders
RUN pip install --no-cache-dir /source \
    && rm -r /source \
    && useradd --create-home kgcomp \
    && install -d -o kgcomp /data

USER kgcomp
ENV KGCOMP_HOME=/data/store KGCOMP_CACHE=/data/cache HF_HOME=/data/huggingface STANZA_RESOURCES_DIR=/data/stanza
VOLUME /data
WORKDIR /files
CMD ["bash"]
