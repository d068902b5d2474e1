import type { ComponentChildren, VNode } from 'preact';

/** What stands where there is nothing to show: a small mountain, a heading, and a way on. */
export function Blank({
  title,
  level = 1,
  children,
}: {
  title: string;
  level?: 1 | 2;
  children: ComponentChildren;
}): VNode {
  const Heading = level === 1 ? 'h1' : 'h2';
  return (
    <div class="stack blank">
      <svg viewBox="0 0 200 100" aria-hidden="true">
        <circle class="sun" cx="146" cy="26" r="11" />
        <path class="far" d="M96 100l48-60 56 60zM0 100l40-48 40 48z" />
        <path class="near" d="M24 100 92 6l72 94z" />
        <path class="snow" d="M92 6l29 38-14-6-10 12-11-13-9 7-9-5z" />
      </svg>
      <Heading>{title}</Heading>
      {children}
    </div>
  );
}

export function Loading(): VNode {
  return (
    <p class="loading" role="status">
      <span class="spinner" /> Loading
    </p>
  );
}
