import type { VNode } from 'preact';
import { backend } from '../api/backend';
import type { Link } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { useStore } from '../lib/store';
import { Loading } from '../ui/Blank';
import { CopyField } from '../ui/copy';
import { svgAddress } from '../ui/files';
import { Icon } from '../ui/Icon';

/** A link to copy and its QR code, or else how to make the link work beyond this computer. */
export function SharedLink({ label, fetchLink }: { label: string; fetchLink: () => Promise<Link> }): VNode {
  // A server that comes back may have been started with another address.
  const { value: link, error } = useAnswer(`${label} ${String(useStore(backend.away))}`, fetchLink);
  if (!link) return error ? <p class="error">{error}</p> : <Loading />;
  return (
    <div class="stack shared-link">
      {link.loopback_only ? (
        <div class="advice">
          <Icon name="info" />
          <div>
            <strong>Only this computer can open the link.</strong>
            <p>
              To let in others on your network, stop the program and start it again with the options you use
              now, but this address:
            </p>
            <code>avalanche-chess serve --listen 0.0.0.0:{location.port || '80'}</code>
            <p>
              If you gave <code>--data</code>, give the same folder, which holds your games. To play over the
              internet, see docs/hosting.md.
            </p>
          </div>
        </div>
      ) : (
        <img src={svgAddress(link.qr_svg)} alt={`${label}, as a QR code`} />
      )}
      <CopyField label={label} text={link.url} />
    </div>
  );
}
