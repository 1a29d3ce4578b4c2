# Images of the kinds that users bring. Build them from the repository's top folder.
ARG BUILD_IMAGE=golang:1.26
ARG PYTHON_IMAGE=python:3.13-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w" -o /program ./test/e2e/program

# A Go program on the public API, and nothing else.
FROM scratch AS lifeboat-e2e-program
COPY --from=build /program /app/program

# An image that knows nothing of Lifeboat.
FROM ${PYTHON_IMAGE} AS lifeboat-e2e-python
LABEL description="Python without Lifeboat"
