import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect, createSecureServer } from 'node:http2';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export const PERMISSION_DENIED = 7;
export const UNAUTHENTICATED = 16;

/**
 * Stands before a real Temporal server as a hosted one's gateway does: it ends TLS, asks for a client certificate, and
 * lets `refuse(method, headers)` give a gRPC status. Certificates are made in `folder`.
 */
export async function tlsGateway(folder, upstreamAddress, refuse = () => undefined) {
  const files = makeCertificates(folder);
  const [ca, cert, key] = [files.ca, files.serverCert, files.serverKey].map((file) => readFileSync(file));
  const server = createSecureServer({ ca, cert, key, requestCert: true, rejectUnauthorized: false });
  const upstream = connect(`http://${upstreamAddress}`).on('error', () => {});
  const calls = [];
  server.on('session', (session) => onTestFinished(() => session.destroy()));
  server.on('stream', (stream, headers) => {
    const method = headers[':path'].split('/').at(-1);
    calls.push({ method, authorization: headers.authorization, certified: stream.session.socket.authorized });
    stream.on('error', () => {});
    const status = refuse(method, headers);
    if (status === undefined) return forward(stream, upstream.request({ ...headers, ':scheme': 'http' }));
    const refusal = { 'grpc-status': status, 'grpc-message': `not for ${headers.authorization}` };
    stream.resume().respond({ 'content-type': 'application/grpc', ...refusal }, { endStream: true });
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    upstream.destroy();
    server.close();
  });
  return { address: `127.0.0.1:${server.address().port}`, calls, ...files };
}

function forward(stream, call) {
  let trailers = {};
  stream.on('close', () => call.close()).pipe(call);
  call.on('error', () => stream.destroy());
  call.on('trailers', (received) => {
    trailers = received;
  });
  call.on('response', (headers) => {
    if (stream.destroyed) return;
    if ('grpc-status' in headers) return stream.respond(headers, { endStream: true });
    stream.respond(headers, { waitForTrailers: true });
    call.pipe(stream.on('wantTrailers', () => stream.sendTrailers(trailers)));
  });
}

function makeCertificates(folder) {
  const openssl = (line) => execFileSync('openssl', line.split(' '), { cwd: folder, stdio: 'pipe' });
  const request = (name) => `req -newkey rsa:2048 -nodes -sha256 -subj /CN=${name} -keyout ${name}.key`;
  openssl(`${request('ca')} -x509 -out ca.pem`);
  writeFileSync(join(folder, 'names'), 'subjectAltName=DNS:temporal.test');
  for (const name of ['server', 'client']) {
    openssl(`${request(name)} -out ${name}.csr`);
    openssl(
      `x509 -req -sha256 -in ${name}.csr -CA ca.pem -CAkey ca.key -CAcreateserial -extfile names -out ${name}.pem`,
    );
  }
  const [ca, serverCert, serverKey, clientCert, clientKey] = 'ca.pem server.pem server.key client.pem client.key'
    .split(' ')
    .map((name) => join(folder, name));
  return { ca, serverCert, serverKey, clientCert, clientKey };
}
