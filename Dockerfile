FROM python:3.13 AS build
COPY . /source
RUN python -m venv /opt/playbench \
    && /opt/playbench/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.13-slim
COPY --from=build /opt/playbench /opt/playbench
RUN useradd --system --create-home playbench && install -d -o playbench /data
USER playbench
WORKDIR /home/playbench
ENV PATH=/opt/playbench/bin:$PATH PLAYBENCH_DATA=/data
VOLUME /data
EXPOSE 8000
CMD ["playbench", "serve", "--host", "0.0.0.0"]
