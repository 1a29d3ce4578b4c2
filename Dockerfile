# Two targets:
#   lifeboat          the static binary and a small shell toolbox (the default)
#   lifeboat-hadoop   the binary with Java 17, Hadoop's client and Python 3
ARG BUILD_IMAGE=golang:1.26
ARG BASE_IMAGE=busybox:1.37
ARG MAVEN_IMAGE=maven:3.9-eclipse-temurin-17
ARG DEBIAN_IMAGE=debian:12-slim
# Any image that has java, python3 and bash on its PATH can take this stage's place.
ARG HADOOP_BASE_IMAGE=java-and-python

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /lifeboat ./cmd/lifeboat

FROM ${MAVEN_IMAGE} AS hadoop-jars
COPY hack/hadoop-jars /hack/
COPY hack/hadoop /hack/hadoop
RUN jars=$(/hack/hadoop-jars client) && cp -r "$jars" /jars

FROM ${DEBIAN_IMAGE} AS java-and-python
RUN apt-get update \
	&& apt-get install -y --no-install-recommends ca-certificates openjdk-17-jre-headless python3 python-is-python3 \
	&& rm -rf /var/lib/apt/lists/*

FROM ${HADOOP_BASE_IMAGE} AS lifeboat-hadoop
COPY --from=hadoop-jars /jars /opt/hadoop/lib
ENV LIFEBOAT_HADOOP_CLASSPATH=/opt/hadoop/lib/*
COPY --from=build /lifeboat /usr/local/bin/lifeboat
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/lifeboat"]

FROM ${BASE_IMAGE} AS lifeboat
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /lifeboat /usr/local/bin/lifeboat
ENV PATH=/usr/local/bin:/usr/bin:/bin
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/lifeboat"]
