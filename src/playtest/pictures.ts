import { saveImage } from '../calls/reply/images.ts';
import type { Session } from '../session/session.ts';
import { formatOf } from '../shape/find-images.ts';
import { scaleImages } from '../shape/scale-images.ts';
import type { Picture } from './results.ts';

/** Pictures that are compared keep every pixel. */
const embedded = async (label: Picture['label'], bytes: Buffer): Promise<Picture['image']> =>
  label === 'screen'
    ? (await scaleImages([bytes])).images[0]
    : { mimeType: `image/${formatOf(bytes) ?? 'png'}`, data: bytes.toString('base64') };

/** Saves a picture in the game's folder, and with `embed` also holds it for the HTML report. */
export async function keepPicture(
  session: Session,
  label: Picture['label'],
  bytes: Buffer,
  embed: boolean,
): Promise<Picture> {
  const picture: Picture = { label, image: embed ? await embedded(label, bytes) : undefined };
  try {
    picture.path = saveImage(session, bytes);
  } catch {
    // A full disk costs the file, and must not hide the failure that it shows.
  }
  return picture;
}
