FROM python:3.13-slim

WORKDIR /app
COPY requirements.txt requirements-dev.txt ./
RUN pip install --no-cache-dir --no-deps --requirement requirements.txt
COPY . .
RUN pip install --no-cache-dir --constraint requirements-dev.txt '.[cluster]' \
    && useradd --system --create-home yomiba \
    && install -d -o yomiba /data

USER yomiba
WORKDIR /home/yomiba
ENV YOMIBA_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["yomiba"]
CMD ["start", "--host", "0.0.0.0"]
