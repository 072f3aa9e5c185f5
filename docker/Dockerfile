# Build from the repository's root. TORCH picks PyTorch's build: cpu, or one for CUDA such as cu128.
FROM python:3.12-slim AS installing
ARG TORCH=cpu
COPY pyproject.toml README.md /source/
COPY kgcomp /source/kgcomp
COPY cypher /source/cypher
COPY loaders /source/loaders
RUN pip install --no-cache-dir uv \
    && python -m venv /opt/kgcomp \
    && uv pip install --no-cache --compile-bytecode --python /opt/kgcomp --torch-backend "$TORCH" "/source[dask]"

FROM python:3.12-slim
COPY --from=installing /opt/kgcomp /opt/kgcomp
# Any user id may write to /data, so that the container can run as the owner of the mounted files.
RUN useradd --uid 1000 --home-dir /data kgcomp && install -d -m 1777 /data
USER 1000
ENV PATH=/opt/kgcomp/bin:$PATH HOME=/data USER=kgcomp KGCOMP_HOME=/data/store KGCOMP_CACHE=/data/cache
VOLUME /data
WORKDIR /files
ENTRYPOINT ["kgcomp"]
CMD ["--help"]
