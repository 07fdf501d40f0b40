# A server for many rooms. docs/hosting.md says how to run it.
FROM python:3.13-slim
COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source \
    && useradd --create-home doubt && install -d -o doubt -m 700 /data
USER doubt
VOLUME /data
EXPOSE 8700
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8700/health')"]
ENTRYPOINT ["doubt-widget", "serve", "/data", "--host", "0.0.0.0"]
