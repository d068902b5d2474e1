// Usage: node smtp-server.js PORT
// Nodemailer's SMTP server on loopback, for the user `club` with the password `secret`. It prints its port, and then
// a line of JSON for each mail. It ends with its standard input.
import console from 'node:console';
import process from 'node:process';
import { ReadableStream } from 'node:stream/web';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

const server = new SMTPServer({
  disabledCommands: ['STARTTLS'],
  disableReverseLookup: true,
  allowInsecureAuth: true,
  onAuth: ({ username, password }, _, done) =>
    username === 'club' && password === 'secret' ? done(null, { user: username }) : done(new Error('No')),
  async onData(stream, { envelope }, done) {
    const { subject, text, headers } = await PostalMime.parse(ReadableStream.from(stream));
    const named = Object.fromEntries(headers.map(({ key, value }) => [key, value]));
    console.log(JSON.stringify({ to: envelope.rcptTo.map(to => to.address), subject, text, headers: named }));
    done();
  },
});
server.on('error', error => console.error(error.message));
server.listen(Number(process.argv[2]), '127.0.0.1', () => console.log(String(server.server.address().port)));
process.stdin.on('end', () => process.exit()).resume();
