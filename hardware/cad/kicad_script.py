"""Lays out the board that standard input describes, checks it and plots it, into the named folder.

It runs by itself, under the Python that KiCad was installed for, so it imports nothing of the project.
"""

import json
import os
import sys
from itertools import pairwise
from pathlib import Path
from typing import Any

import pcbnew

FOOTPRINTS = Path(os.environ.get("KICAD6_FOOTPRINT_DIR", "/usr/share/kicad/footprints"))
MOUNTING_HOLE = "MountingHole:MountingHole_3.2mm_M3"
PLOTTED = ("F.Cu", "B.Cu", "F.Mask", "B.Mask", "F.SilkS", "Edge.Cuts")
GROUND_CLEARANCE = 0.3
GROUND_INSET = 0.5
mm = pcbnew.FromMM


def laid_out(plan: dict[str, Any]) -> Any:
    board = pcbnew.CreateEmptyBoard()
    nets = {name: pcbnew.NETINFO_ITEM(board, name) for part in plan["components"] for name in part["nets"]}
    for net in nets.values():
        board.Add(net)
    for part in plan["components"]:
        footprint = _add_footprint(board, part["footprint"], part["reference"], part["at"], part["turn"])
        footprint.SetValue(part["value"])
        for pad in footprint.Pads():
            pad.SetNet(nets[part["nets"][int(pad.GetNumber()) - 1]])
    for number, at in enumerate(plan["holes"], start=1):
        _add_footprint(board, MOUNTING_HOLE, f"H{number}", at, 0)
    for track in plan["tracks"]:
        for start, end in pairwise(track["points"]):
            _add_line(board, pcbnew.PCB_TRACK(board), start, end, track["width"], track["side"]).SetNet(
                nets[track["net"]]
            )
    corners = _corners(plan["size"], 0)
    for start, end in pairwise([*corners, corners[0]]):
        _add_line(board, pcbnew.PCB_SHAPE(board), start, end, 0.1, "Edge.Cuts")
    for marking in plan["markings"]:
        _add_text(board, **marking)
    for side in ("F.Cu", "B.Cu"):
        _add_fill(board, nets[plan["ground"]], side, _corners(plan["size"], GROUND_INSET))
    return board


def plot(board: Any, folder: Path) -> None:
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(str(folder))
    options.SetUseGerberProtelExtensions(True)  # Board makers tell the layers apart by these.
    options.SetSubtractMaskFromSilk(True)
    for layer in PLOTTED:
        plotter.SetLayer(board.GetLayerID(layer))
        plotter.OpenPlotfile(layer.replace(".", "_"), pcbnew.PLOT_FORMAT_GERBER, layer)
        plotter.PlotLayer()
    plotter.ClosePlot()
    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetFormat(True)
    drills.SetRouteModeForOvalHoles(False)  # The older way of writing a slot, which every viewer reads.
    drills.CreateDrillandMapFilesSet(str(folder), True, False)


def _point(at: list[float]) -> Any:
    return pcbnew.wxPointMM(*at)


def _corners(size: list[float], inset: float) -> list[list[float]]:
    right, bottom = size[0] - inset, size[1] - inset
    return [[inset, inset], [right, inset], [right, bottom], [inset, bottom]]


def _add_footprint(board: Any, name: str, reference: str, at: list[float], turn: float) -> Any:
    library, name = name.split(":")
    footprint = pcbnew.FootprintLoad(str(FOOTPRINTS / f"{library}.pretty"), name)
    board.Add(footprint)
    footprint.SetPosition(_point(at))
    footprint.SetOrientationDegrees(turn)
    footprint.SetReference(reference)
    # The markings say what each part is, in words that a builder can use.
    footprint.Reference().SetVisible(False)
    for item in footprint.GraphicalItems():
        if isinstance(item, pcbnew.FP_TEXT):
            item.SetLayer(pcbnew.F_Fab)
    return footprint


def _add_line(board: Any, line: Any, start: list[float], end: list[float], width: float, layer: str) -> Any:
    line.SetStart(_point(start))
    line.SetEnd(_point(end))
    line.SetWidth(mm(width))
    line.SetLayer(board.GetLayerID(layer))
    board.Add(line)
    return line


def _add_text(board: Any, words: str, at: list[float], turn: float, size: float) -> None:
    text = pcbnew.PCB_TEXT(board)
    text.SetText(words)
    text.SetPosition(_point(at))
    text.SetTextAngle(10 * turn)  # in tenths of a degree
    text.SetTextSize(pcbnew.wxSizeMM(0.85 * size, size))
    text.SetTextThickness(mm(0.15 * max(size, 1)))
    text.SetLayer(pcbnew.F_SilkS)
    board.Add(text)


def _add_fill(board: Any, net: Any, layer: str, corners: list[list[float]]) -> None:
    zone = pcbnew.ZONE(board)
    zone.SetLayer(board.GetLayerID(layer))
    zone.SetNet(net)
    zone.SetLocalClearance(mm(GROUND_CLEARANCE))
    zone.Outline().NewOutline()
    for x, y in corners:
        zone.Outline().Append(mm(x), mm(y))
    board.Add(zone)


def main(folder: Path) -> None:
    file = str(folder / "carrier.kicad_pcb")
    pcbnew.SaveBoard(file, laid_out(json.load(sys.stdin)))
    board = pcbnew.LoadBoard(
        file
    )  # Only a board that was loaded has the rules that filling and checking need.
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    pcbnew.SaveBoard(file, board)
    pcbnew.WriteDRCReport(board, str(folder / "rule-check.txt"), pcbnew.EDA_UNITS_MILLIMETRES, True)
    plot(board, folder / "gerbers")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
