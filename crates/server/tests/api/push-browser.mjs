// A browser's side of Web Push, from RFC 8291 and RFC 8292, so that the server's library does not check itself.
// Usage: node push-browser.mjs subscribe
//        node push-browser.mjs read KEYS SERVER_KEY AUTHORIZATION BODY
import assert from 'node:assert';
import { createDecipheriv, createECDH, hkdfSync, randomBytes, verify } from 'node:crypto';

const [command, ...given] = process.argv.slice(2);
const bytes = text => Buffer.from(text, 'base64url');
const text = buffer => buffer.toString('base64url');
const own = createECDH('prime256v1');

function claimsOf(authorization, serverKey) {
  const [, head, claims, signature, named] = /^vapid t=(.+)\.(.+)\.(.+), k=(.+)$/.exec(authorization);
  assert.deepEqual([named, JSON.parse(bytes(head)).alg], [serverKey, 'ES256']);
  const [x, y] = [1, 33].map(start => text(bytes(serverKey).subarray(start, start + 32)));
  const key = { key: { kty: 'EC', crv: 'P-256', x, y }, format: 'jwk', dsaEncoding: 'ieee-p1363' };
  assert(verify('sha256', Buffer.from(`${head}.${claims}`), key, bytes(signature)));
  return JSON.parse(bytes(claims));
}

function decrypt(body, keys) {
  own.setPrivateKey(bytes(keys.secret));
  const [salt, sender, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), own.getPublicKey(), sender]);
  const shared = hkdfSync('sha256', own.computeSecret(sender), bytes(keys.auth), info, 32);
  const derive = (use, length) => hkdfSync('sha256', shared, salt, `Content-Encoding: ${use}\0`, length);
  const cipher = createDecipheriv('aes-128-gcm', derive('aes128gcm', 16), Buffer.from(derive('nonce', 12)));
  cipher.setAuthTag(record.subarray(-16));
  const padded = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
  return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)));
}

if (command === 'subscribe') {
  const p256dh = text(own.generateKeys());
  console.log(JSON.stringify({ p256dh, auth: text(randomBytes(16)), secret: text(own.getPrivateKey()) }));
} else {
  const [keys, serverKey, authorization, body] = given;
  const claims = claimsOf(authorization, serverKey);
  console.log(JSON.stringify({ claims, message: decrypt(bytes(body), JSON.parse(keys)) }));
}
