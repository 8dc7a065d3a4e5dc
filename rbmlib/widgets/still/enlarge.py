"""Scale all that matplotlib measures in points, as a figure's own size does not."""

from collections.abc import Iterable

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Annotation, Text


def enlarge(artists: Iterable[Artist], zoom: float) -> None:
    """The artists and all that they hold. Dashes follow their line's width."""
    for artist in {part for whole in artists for part in whole.findobj()}:
        if isinstance(artist, Text):
            artist.set_fontsize(zoom * float(artist.get_fontsize()))
        if isinstance(artist, Annotation):
            artist.xyann = zoom * artist.xyann[0], zoom * artist.xyann[1]
        if isinstance(artist, Line2D | Patch | Collection):
            artist.set(linewidth=zoom * np.asarray(artist.get_linewidth()))
        if isinstance(artist, Line2D):
            artist.set_markersize(zoom * artist.get_markersize())
            artist.set_markeredgewidth(zoom * artist.get_markeredgewidth())
        if isinstance(artist, Axes):
            for axis in (artist.xaxis, artist.yaxis):
                pad = axis.get_tick_params().get("pad", matplotlib.rcParams["xtick.major.pad"])
                axis.set_tick_params(pad=zoom * pad)
                axis.labelpad *= zoom
