FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json npm-shrinkwrap.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# tini passes signals on, and reaps the processes that servers leave behind.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates tini \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app/package.json /app/package.json
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
RUN chmod +x /app/dist/toolyard.js \
  && ln -s /app/dist/toolyard.js /usr/local/bin/toolyard \
  && install -d -o node -g node -m 700 /data

USER node
ENV TOOLYARD_HOST=0.0.0.0 TOOLYARD_DATA_DIR=/data
VOLUME /data
EXPOSE 18088
HEALTHCHECK --interval=10s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:18088/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "toolyard"]
CMD ["serve"]
