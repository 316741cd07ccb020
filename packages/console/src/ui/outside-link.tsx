import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';

/** A link that someone else wrote. Anything but a web or mail address is shown as plain text. */
export function OutsideLink({ href, children }: { href?: string | null; children?: ReactNode }): ReactNode {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return <span>{children}</span>;
  return (
    <Anchor href={href} target="_blank" rel="noopener noreferrer nofollow">
      {children}
    </Anchor>
  );
}
