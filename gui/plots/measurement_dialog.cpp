#include "gui/plots/measurement_dialog.h"

#include <QComboBox>

#include <algorithm>

#include "compute/scene/input_error.h"
#include "gui/form_dialog.h"
#include "gui/main_window.h"
#include "gui/notices.h"
#include "gui/plots/probe_plot.h"
#include "gui/text.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

/// A file, with what has been made of it off the GUI thread.
struct Sheet {
  std::filesystem::path file;
  Table table;
  std::vector<Heading> headings;
  std::vector<Range> ranges;
  std::vector<Column> curves;  ///< Those that it may go over.
  Measure x;
  bool isAlongLine = false;
  std::size_t across = 0;
  std::size_t values = 0;
};

void study(Sheet& sheet) {
  sheet.table = readTable(sheet.file);
  if (sheet.table.columns.size() < 2) {
    throw InputError{sheet.file.string() + " has one column, and measurements need two: the " +
                     toQt(sheet.x.name).toLower().toStdString() + " and the value."};
  }
  sheet.headings = headingsOf(sheet.table);
  for (const std::vector<double>& column : sheet.table.columns) {
    const auto [least, most] = std::ranges::minmax(column);
    sheet.ranges.push_back({least, most});
  }
  sheet.across = guessAcross(sheet.headings, sheet.x);
  sheet.values = guessValues(sheet.headings, sheet.across, sheet.curves);
}

QComboBox* makeChoice(const QString& name, const QString& help) {
  auto* choice = new QComboBox;
  choice->setObjectName(name);
  choice->setAccessibleName(help);
  choice->setToolTip(help);
  choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  choice->setMinimumContentsLength(22);
  return choice;
}

/// A choice of column, and its unit.
class ColumnRow : public QWidget {
public:
  ColumnRow(const QString& name, const Sheet& sheet, std::size_t chosen)
      : sheet_{&sheet}, column_{makeChoice(name + "Column", "The column of the file")} {
    for (const Heading& heading : sheet.headings) {
      column_->addItem(heading.name);
    }
    column_->setCurrentIndex(static_cast<int>(chosen));
    unit_->setObjectName(name + "Unit");
    unit_->setAccessibleName("Its unit");
    unit_->setToolTip("The unit of the numbers in that column, such as ms, kPa or stb/day");
    unit_->setPlaceholderText("no unit");
    unit_->setFixedWidth(fontMetrics().horizontalAdvance("0") * 12);
    auto* row = new QHBoxLayout{this};
    row->setContentsMargins({});
    row->addWidget(column_, 1);
    row->addWidget(makeQuietLabel("in"));
    row->addWidget(unit_);
  }

  QComboBox* choice() const { return column_; }
  QLineEdit* unit() const { return unit_; }
  std::size_t index() const { return static_cast<std::size_t>(column_->currentIndex()); }

  /// The file's own, or else that of the plot.
  void guessUnit(const Measure& measure) {
    const std::string& given = sheet_->headings[index()].unit;
    unit_->setText(toQt(given.empty() ? measure.unit : given));
  }

  /// Throws InputError.
  double factor(const Measure& measure) const {
    if (const std::optional<double> found = factorFor(unit_->text().toStdString(), measure)) {
      return *found;
    }
    const QString own = measure.unit.empty() ? "has no unit" : "is in " + toQt(measure.unit);
    throw InputError{QStringLiteral("\"%1\" is no unit for %2, which %3.")
                         .arg(unit_->text().trimmed(), toQt(measure.name), own)
                         .toStdString()};
  }

  QString span(const Measure& measure) const {
    const Range range = sheet_->ranges[index()];
    return measure.format(range.min * factor(measure)) + " to " + measure.format(range.max * factor(measure));
  }

private:
  const Sheet* sheet_;
  QComboBox* column_;
  QLineEdit* unit_ = new QLineEdit;
};

std::function<void(const QString&)> complainer(MainWindow& window) {
  return [&window](const QString& cause) {
    window.notices().post(Notices::Topic::Plot, Notices::Tone::Error, "No measurements were added: " + cause);
  };
}

void openDialog(MainWindow& window, const std::shared_ptr<const Sheet>& sheet) {
  auto* dialog = new FormDialog{&window, "Add Measurements"};
  auto* across = new ColumnRow{"across", *sheet, sheet->across};
  auto* values = new ColumnRow{"values", *sheet, sheet->values};
  QComboBox* over = makeChoice("overCurve", "The curve that they are measurements of");
  QStringList names;
  for (const Column& curve : sheet->curves) {
    names << toQt(curve.name + " (" + curve.quantity + ")");
  }
  over->addItems(names);
  QLabel* summary = makeQuietLabel();
  summary->setObjectName("measuredSummary");
  dialog->rows().addRow("File", makeQuietLabel(fromPath(sheet->file.filename())));
  dialog->rows().addRow(toQt(sheet->x.name), across);
  dialog->rows().addRow("Values", values);
  dialog->rows().addRow("Over the curve", over);
  dialog->rows().addRow(summary);

  const auto curve = [=] { return sheet->curves[static_cast<std::size_t>(over->currentIndex())]; };
  const auto summarize = [=] {
    try {
      summary->setText(groupDigits(std::ssize(sheet->table.columns.front())) + " points from " +
                       across->span(sheet->x) + ", with values from " + values->span(measureOf(curve())));
    } catch (const InputError& error) {
      summary->setText(toQt(error.what()));
    }
  };
  const auto followAcross = [=] {
    across->guessUnit(sheet->x);
    summarize();
  };
  const auto followCurve = [=] {
    if (!values->unit()->isModified()) {
      values->guessUnit(measureOf(curve()));
    }
    summarize();
  };
  const auto followValues = [=] {
    over->setCurrentIndex(static_cast<int>(guessCurve(sheet->headings[values->index()], sheet->curves)));
    values->unit()->setModified(false);
    followCurve();
  };
  followValues();
  followAcross();
  QObject::connect(across->choice(), &QComboBox::activated, dialog, followAcross);
  QObject::connect(values->choice(), &QComboBox::activated, dialog, followValues);
  QObject::connect(over, &QComboBox::activated, dialog, followCurve);
  QObject::connect(across->unit(), &QLineEdit::textEdited, dialog, summarize);
  QObject::connect(values->unit(), &QLineEdit::textEdited, dialog, summarize);

  dialog->addButton("addMeasured", "&Add", [=, &window] {
    if (across->index() == values->index()) {
      throw InputError{"Choose two different columns."};
    }
    const QString stem = fromPath(sheet->file.stem());
    const Measurement measurement{
        sheet->headings.size() > 2 ? stem + ": " + sheet->headings[values->index()].name : stem, curve(),
        sheet->isAlongLine};
    ProbePlot* plot = window.parts().plot;
    plot->chores().start(
        [=, x = across->index(), xFactor = across->factor(sheet->x), y = values->index(),
         factor = values->factor(measureOf(curve()))](const std::stop_token&) -> Chores::Finish {
          Measurement whole = measurement;
          whole.samples = storeOf(sheet->table.columns[x], xFactor, sheet->table.columns[y], factor);
          return [plot, whole] { plot->addMeasurement(whole); };
        },
        complainer(window));
    return true;
  });
  dialog->open();
}

}  // namespace

void openMeasurements(MainWindow& window, const std::filesystem::path& file, std::size_t chart) {
  ProbePlot& plot = *window.parts().plot;
  const bool isAlongLine = plot.mode() >= ProbePlot::Mode::Profile;
  auto sheet = std::make_shared<Sheet>(
      Sheet{.file = file, .curves = plot.measurable(chart), .x = plot.measuredAcross(), .isAlongLine = isAlongLine});
  window.notices().dismiss(Notices::Topic::Plot);
  if (sheet->curves.empty()) {
    complainer(window)("there is no curve to lay them over. Add a probe to the scene first.");
    return;
  }
  plot.chores().start(
      [&window, sheet](const std::stop_token&) -> Chores::Finish {
        study(*sheet);
        return [&window, sheet] { openDialog(window, sheet); };
      },
      complainer(window));
}

}  // namespace fluxarium::gui
