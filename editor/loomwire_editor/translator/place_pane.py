"""The view's last column, which shows the place of the chosen sentence."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from loomwire_editor.translator.locations import LocationList
from loomwire_editor.translator.model import TranslatorModel
from loomwire_editor.translator.places.picture import PlacePicture
from loomwire_editor.translator.places.pointing import PointingMode
from loomwire_editor.widgets.basic import Button, Caption
from loomwire_i18n import tr


class PlacePane(QFrame):
    def __init__(self, translator: TranslatorModel) -> None:
        super().__init__()
        self.setObjectName("translator_place")
        self._translator, self._locations = translator, LocationList()
        self._picture, self._remark = PlacePicture(translator), Caption()
        point, heading = Button(tr("translator.point.start"), "flat", "cursor-default-click-outline"), QHBoxLayout()
        point.setObjectName("point_and_translate")
        point.clicked.connect(self._point)
        heading.addWidget(Caption(tr("translator.used"), "section"), 1)
        heading.addWidget(point)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 6, 16, 12)
        column.addLayout(heading)
        column.addWidget(self._picture, 1)
        column.addWidget(self._remark)
        column.addWidget(self._locations)
        translator.entry_changed.connect(self._follow)
        self._picture.client.arrived.connect(self._follow)
        self._follow()

    def _point(self) -> None:
        if pointing := self.window().findChild(PointingMode):
            pointing.start()

    def _follow(self) -> None:
        key, picture = self._translator.key, self._picture.client.picture
        for part in (self._picture, self._locations):
            part.setVisible(bool(key))
        self._locations.show_key(key)
        remark = ""
        if picture and picture.key == key and picture.marks:
            remark = tr("translator.place.spoken") if picture.is_spoken else ""
            remark = tr("translator.place.example") if picture.is_message else remark
        self._remark.say(remark)
