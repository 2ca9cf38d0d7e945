FROM python:3.13-slim

ENV PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore

COPY requirements-server.txt /src/
RUN pip install --requirement /src/requirements-server.txt

COPY . /src
RUN pip install --no-deps /src && pip check

RUN useradd --uid 10001 --create-home litproj && install -d -o litproj -m 700 /data
USER 10001
WORKDIR /data
VOLUME /data

ENV LITPROJ_DATA_DIR=/data LITPROJ_LOG=stderr PYTHONUNBUFFERED=1
EXPOSE 8000
ENTRYPOINT ["litproj"]
CMD ["serve", "--host", "0.0.0.0"]
