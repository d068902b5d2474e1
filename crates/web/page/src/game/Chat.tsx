import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Message, Screen } from '../api/types';
import { useServerInfo } from '../api/useAnswer';
import { classes } from '../lib/classes';
import { playSound } from '../settings/sound';
import { IconButton } from '../ui/controls';
import { showError, showToast } from '../ui/notices';
import { ownColor, playerName } from './players';

/** Messages that arrive this soon after the page are the earlier ones, and no news. */
const HISTORY_MS = 1500;

export function Chat({
  screen,
  say,
  messages,
}: {
  screen: Screen;
  say: (text: string) => Promise<unknown>;
  messages: Message[];
}): VNode {
  const log = useRef<HTMLDivElement>(null);
  const [text, setText] = useState('');
  const open = screen.allowed.includes('message');
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [messages.length]);

  // On a small screen the chat is far below the board.
  const newest = messages.at(-1);
  const opened = useRef(Date.now());
  const own = ownColor(screen);
  useLayoutEffect(() => {
    if (!newest || newest.side === own || Date.now() - opened.current < HISTORY_MS) return;
    playSound('notice');
    if ((log.current?.getBoundingClientRect().bottom ?? 0) > innerHeight) showToast(newest.text, 'message');
  }, [newest, own]);

  const submit = (event: Event): void => {
    event.preventDefault();
    if (!text.trim()) return;
    setText('');
    say(text).catch((error: unknown) => {
      showError(error);
      setText(newer => newer || text);
    });
  };

  return (
    <section class="card column chat" aria-label="Chat">
      <div class="column scrolls" role="log" aria-label="Messages" tabIndex={0} ref={log}>
        {messages.length === 0 && <p class="note">Only the two players see these messages.</p>}
        {messages.map(message => (
          <p key={message.number} class={classes('message', message.side === own && 'own')}>
            <span class="unseen">{playerName(screen, message.side)}: </span>
            <bdi>{message.text}</bdi>
          </p>
        ))}
      </div>
      <form onSubmit={submit}>
        <input
          type="text"
          aria-label="Message"
          placeholder="Say something"
          autocomplete="off"
          disabled={!open}
          maxLength={useServerInfo()?.max_message}
          value={text}
          onInput={event => setText(event.currentTarget.value)}
        />
        <IconButton icon="send" label="Send" disabled={!open} />
      </form>
    </section>
  );
}
