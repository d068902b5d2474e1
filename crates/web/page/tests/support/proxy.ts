import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Stands in front of a server on loopback, and fails as a phone's network does: without a word. */
export class Proxy {
  url = '';
  #listener;
  #sockets = new Set();
  #blocked = false;

  async start(server) {
    this.#listener = createServer(client => {
      this.#keep(client);
      if (this.#blocked) return client.resume();
      client.pipe(this.#keep(connect(new URL(server.url).port, '127.0.0.1'))).pipe(client);
    });
    await once(this.#listener.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#listener.address().port}`;
  }

  /** The open connections stay open, and carry nothing more. New ones are served. */
  swallow() {
    for (const socket of this.#sockets) socket.unpipe().resume();
  }

  /** Swallows new connections too, until `unblock`. */
  block() {
    this.#blocked = true;
    this.swallow();
  }

  unblock() {
    this.#blocked = false;
  }

  hangUp() {
    for (const socket of this.#sockets) socket.destroy();
  }

  close() {
    this.#listener.close();
    this.hangUp();
  }

  #keep(socket) {
    this.#sockets.add(socket);
    return socket.on('error', () => socket.destroy()).on('close', () => this.#sockets.delete(socket));
  }
}
