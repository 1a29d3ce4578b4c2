# Two targets:
#   lifeboat          the static binary and a small shell toolbox (the default)
#   lifeboat-hadoop   the binary with Java, Hadoop's client, S3A and Python 3
ARG HADOOP_VERSION=3.4.2
ARG JAVA_VERSION=17

ARG BUILD_IMAGE=golang:1.26
ARG BASE_IMAGE=busybox:1.37
ARG MAVEN_IMAGE=maven:3.9-eclipse-temurin-17
ARG DEBIAN_IMAGE=debian:12-slim
ARG JAVA_IMAGE=eclipse-temurin:${JAVA_VERSION}-jre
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
ARG HADOOP_VERSION
RUN client=$(/hack/hadoop-jars client "$HADOOP_VERSION") && s3a=$(/hack/hadoop-jars s3a "$HADOOP_VERSION") \
	&& mkdir /jars && cp "$client"/* "$s3a"/* /jars

FROM ${JAVA_IMAGE} AS java

FROM ${DEBIAN_IMAGE} AS java-and-python
RUN apt-get update \
	&& apt-get install -y --no-install-recommends ca-certificates python3 python-is-python3 \
	&& rm -rf /var/lib/apt/lists/*
COPY --from=java /opt/java/openjdk /opt/java/openjdk
ENV JAVA_HOME=/opt/java/openjdk PATH=/opt/java/openjdk/bin:/usr/local/bin:/usr/bin:/bin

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
