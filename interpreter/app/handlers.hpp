#pragma once

#include "app/commands.hpp"
#include "app/workspace.hpp"

// One function for each command. A function that takes a Document is called only while a scene is on show.
// Each is defined beside the model that shows what it changes.
namespace glibview::app {

void handle(Workspace& workspace, const command::Run& run);

// history.cpp
void handle(Workspace& workspace, const command::Hold& hold);
void handle(Workspace& workspace, const command::Restore& restore);
void handle(Workspace& workspace, const command::ReloadValues& reload);

// pointer.cpp
void handle(Workspace& workspace, const command::Resize& resize);
void handle(Workspace& workspace, Document& document, const command::MovePointer& move);
void handle(Workspace& workspace, Document& document, const command::PressPointer& press);
void handle(Workspace& workspace, Document& document, const command::ReleasePointer& release);
void handle(Workspace& workspace, Document& document, const command::LeavePicture& leave);
void handle(Workspace& workspace, Document& document, const command::Scroll& scroll);
void handle(Workspace& workspace, Document& document, const command::Pinch& pinch);

// panels/sliders.cpp
void handle(Workspace& workspace, Document& document, const command::GrabSlider& grab);
void handle(Workspace& workspace, Document& document, const command::MoveSlider& move);
void handle(Workspace& workspace, Document& document, const command::StepSlider& step);
void handle(Workspace& workspace, Document& document, const command::SetSlider& set);

// panels/controls.cpp
void handle(Workspace& workspace, Document& document, const command::SetNumber& set);
void handle(Workspace& workspace, Document& document, const command::SetColor& set);
void handle(Workspace& workspace, Document& document, const command::ResetValue& reset);
void handle(Workspace& workspace, Document& document, const command::ResetValues& reset);
void handle(Workspace& workspace, Document& document, const command::ChoosePreset& choose);
void handle(Workspace& workspace, Document& document, const command::ChooseShape& choose);

// panels/view_settings.cpp
void handle(Workspace& workspace, Document& document, const command::SetDragTarget& set);
void handle(Workspace& workspace, Document& document, const command::SetRotation& set);
void handle(Workspace& workspace, Document& document, const command::SetTranslation& set);
void handle(Workspace& workspace, Document& document, const command::ResetTransform& reset);
void handle(Workspace& workspace, Document& document, const command::ResetBackground& reset);
void handle(Workspace& workspace, Document& document, const command::SetSamples& set);

// panels/inspector.cpp
void handle(Workspace& workspace, Document& document, const command::InspectUnit& inspect);
void handle(Workspace& workspace, Document& document, const command::PinPixel& pin);
void handle(Workspace& workspace, Document& document, const command::SetWatch& set);
void handle(Workspace& workspace, Document& document, const command::PaintExpression& paint);
void handle(Workspace& workspace, Document& document, const command::PaintCost& paint);
void handle(Workspace& workspace, Document& document, const command::SetWatchColumn& set);
void handle(Workspace& workspace, Document& document, const command::SetWatchComponent& set);
void handle(Workspace& workspace, Document& document, const command::SetWatchRange& set);
void handle(Workspace& workspace, Document& document, const command::ShowDiscarded& show);
void handle(Workspace& workspace, Document& document, const command::SetStage& set);
void handle(Workspace& workspace, Document& document, const command::SetInvocation& set);
void handle(Workspace& workspace, Document& document, const command::SetArrows& set);
void handle(Workspace& workspace, Document& document, const command::SetArrowSpace& set);

// debugger/
void handle(Workspace& workspace, Document& document, const command::GoToStop& go);
void handle(Workspace& workspace, Document& document, const command::GoToInvocation& go);
void handle(Workspace& workspace, Document& document, const command::RunToLine& run);
void handle(Workspace& workspace, Document& document, const command::ChooseFrame& choose);
void handle(Workspace& workspace, Document& document, const command::ToggleVariable& toggle);
void handle(Workspace& workspace, Document& document, const command::ShowOrigin& show);
void handle(Workspace& workspace, Document& document, const command::LeaveOrigin& leave);
void handle(Workspace& workspace, Document& document, const command::ChooseLoop& choose);
void handle(Workspace& workspace, Document& document, const command::GoToIteration& go);
void handle(Workspace& workspace, Document& document, const command::PlotColumn& plot);
void handle(Workspace& workspace, Document& document, const command::MarkProblem& request);
void handle(Workspace& workspace, Document& document, const command::StepToProblem& step);

// panels/textures.cpp and panels/pipeline.cpp
void handle(Workspace& workspace, const command::ShowThumbnails& show);
void handle(Workspace& workspace, Document& document, const command::SetTextureChannel& set);
void handle(Workspace& workspace, const command::ShowPipeline& show);

// panels/check.cpp
void handle(Workspace& workspace, Document& document, const command::StopWorkCheck& stop);

// panels/scene_status.cpp
void handle(Workspace& workspace, Document& document, const command::EditPlace& edit);
void handle(Workspace& workspace, const command::EditSource& edit);
void handle(Workspace& workspace, const command::DropFiles& drop);
void handle(Workspace& workspace, const command::SetRecordingOptions& set);

// panels/start_screen.cpp
void handle(Workspace& workspace, const command::OpenPath& open);
void handle(Workspace& workspace, const command::OpenTypedPath& open);
void handle(Workspace& workspace, const command::CloseStartScreen& close);

// panels/notices.cpp
void handle(Workspace& workspace, Document& document, const command::DismissMessages& dismiss);
void handle(Workspace& workspace, const command::DismissToast& dismiss);
void handle(Workspace& workspace, const command::OpenToastFile& open);
void handle(Workspace& workspace, Document& document, const command::FollowReason& follow);

// panels/dialogs.cpp
void handle(Workspace& workspace, const command::ExplainCode& explain);
void handle(Workspace& workspace, const command::EditHardcopy& edit);
void handle(Workspace& workspace, Document& document, const command::SaveHardcopy& save);
void handle(Workspace& workspace, const command::EditPresetName& edit);
void handle(Workspace& workspace, Document& document, const command::SavePreset& save);
void handle(Workspace& workspace, const command::CloseDialog& close);

} // namespace glibview::app
