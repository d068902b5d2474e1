import type { VNode } from 'preact';
import { Button } from '../../ui/controls';
import { download, pngOf, svgAddress } from '../../ui/files';
import { Icon } from '../../ui/Icon';
import { showError } from '../../ui/notices';

interface Props {
  svg: string;
  /** Of the file, without its extension. */
  name: string;
  alt: string;
  /** Whether it may be too long to be seen whole. */
  scrolls?: boolean;
}

/** An SVG picture, with the ways to download it. */
export function Picture({ svg, name, alt, scrolls }: Props): VNode {
  const address = svgAddress(svg);
  const image = <img class="diagram" src={address} width={528} height={528} alt={alt} />;
  return (
    <>
      {scrolls ? (
        <div class="scrolls sheet" tabIndex={0} role="group" aria-label="Picture">
          {image}
        </div>
      ) : (
        image
      )}
      <div class="row">
        <a class="button" href={address} download={`${name}.svg`}>
          <Icon name="download" /> Download SVG
        </a>
        <Button
          icon="download"
          kind="primary"
          onClick={() => void pngOf(svg).then(png => download(`${name}.png`, png), showError)}
        >
          Download PNG
        </Button>
      </div>
    </>
  );
}
