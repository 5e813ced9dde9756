#include "client-vr/headset/xr/frame.h"

#include <cglm/struct.h>

// A runtime may refuse a frame's time after a stall, or the poses that it gave while tracking was
// failing. The next frame has its own.
static bool spoils_one_frame(XrResult result) {
    return result == XR_ERROR_TIME_INVALID || result == XR_ERROR_POSE_INVALID;
}

static bool locate_eyes(const Session *session, Frame *frame, Error *error) {
    XrViewLocateInfo info = {.type = XR_TYPE_VIEW_LOCATE_INFO,
                             .viewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO,
                             .displayTime = frame->time,
                             .space = session->room};
    XrViewState state = {.type = XR_TYPE_VIEW_STATE};
    uint32_t count;
    frame->eyes[0].type = frame->eyes[1].type = XR_TYPE_VIEW;
    XrResult result = xrLocateViews(session->handle, &info, &state, EYE_COUNT, &count, frame->eyes);
    frame->is_wanted = result == XR_SUCCESS &&
                       (state.viewStateFlags & XR_VIEW_STATE_POSITION_VALID_BIT) &&
                       (state.viewStateFlags & XR_VIEW_STATE_ORIENTATION_VALID_BIT);
    return spoils_one_frame(result) || xr_check(result, "locate the eyes", error);
}

// The eyes of some headsets are turned outward.
static Pose between_eyes(const Frame *frame) {
    Pose left = pose_from_xr(frame->eyes[0].pose);
    Pose right = pose_from_xr(frame->eyes[1].pose);
    Pose head = {.position = glms_vec3_center(left.position, right.position)};
    glm_quat_nlerp(left.orientation.raw, right.orientation.raw, 0.5f, head.orientation.raw);
    return head;
}

// When the room is recentred the hands seem to leap, which must not be taken for a gesture.
static bool room_has_moved(Session *session, XrTime time) {
    bool has_moved = session->room_moves_at != 0 && time >= session->room_moves_at;
    session->room_moves_at = has_moved ? 0 : session->room_moves_at;
    return has_moved;
}

bool frame_begin(Session *session, Frame *frame, SculptorInput *input, Error *error) {
    XrFrameWaitInfo wait = {.type = XR_TYPE_FRAME_WAIT_INFO};
    XrFrameBeginInfo begin = {.type = XR_TYPE_FRAME_BEGIN_INFO};
    XrFrameState state = {.type = XR_TYPE_FRAME_STATE};
    if (!xr_check(xrWaitFrame(session->handle, &wait, &state), "time a frame", error) ||
        !xr_check(xrBeginFrame(session->handle, &begin), "begin a frame", error)) {
        return false;
    }
    graphics_reclaim_context();
    *frame = (Frame){.time = state.predictedDisplayTime};
    *input = (SculptorInput){0};
    if (state.shouldRender && !locate_eyes(session, frame, error)) {
        return false;
    }
    bool has_moved = room_has_moved(session, frame->time);
    if (!frame->is_wanted) {
        return true; // nobody sculpts what they cannot see
    }
    *input = (SculptorInput){.head_tracked = true, .head = between_eyes(frame)};
    return has_moved ||
           controllers_read(&session->controllers, session->room, frame->time, input->hands, error);
}

View frame_view(const Session *session, const Frame *frame, int eye) {
    XrFovf field = frame->eyes[eye].fov;
    return (View){.pose = pose_from_xr(frame->eyes[eye].pose),
                  .left = tanf(field.angleLeft),
                  .right = tanf(field.angleRight),
                  .down = tanf(field.angleDown),
                  .up = tanf(field.angleUp),
                  .width = session->swapchains[eye].width,
                  .height = session->swapchains[eye].height};
}

bool frame_end(const Session *session, const Frame *frame, Error *error) {
    XrCompositionLayerProjectionView views[EYE_COUNT];
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        const Swapchain *swapchain = &session->swapchains[eye];
        views[eye] = (XrCompositionLayerProjectionView){
            .type = XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
            .pose = frame->eyes[eye].pose,
            .fov = frame->eyes[eye].fov,
            .subImage = {.swapchain = swapchain->handle,
                         .imageRect.extent = {swapchain->width, swapchain->height}}};
    }
    XrCompositionLayerProjection projection = {.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION,
                                               .space = session->room,
                                               .viewCount = EYE_COUNT,
                                               .views = views};
    const XrCompositionLayerBaseHeader *layer = (XrCompositionLayerBaseHeader *)&projection;
    XrFrameEndInfo info = {.type = XR_TYPE_FRAME_END_INFO,
                           .displayTime = frame->time,
                           .environmentBlendMode = session->blend_mode,
                           .layerCount = frame->is_wanted,
                           .layers = frame->is_wanted ? &layer : NULL};
    XrResult result = xrEndFrame(session->handle, &info);
    graphics_reclaim_context();
    return spoils_one_frame(result) || xr_check(result, "show a frame", error);
}
